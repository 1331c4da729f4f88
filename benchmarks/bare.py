"""The baseline for `redraw` and `classroom`: the least that Panel can do between a click and a redraw."""

from typing import Any

import param
from panel.custom import JSComponent

from playground.ui.workarounds import send_at_once


class Bare(JSComponent):
    ply = param.Integer()

    _esm = """
    export function render({model}) {
      const board = document.createElement("div")
      const button = board.appendChild(document.createElement("button"))
      button.textContent = button.dataset.move = "move"
      button.onclick = () => model.send_msg("move")
      board.dataset.ply = 0
      model.on("ply", () => { board.dataset.ply = model.ply })
      return board
    }
    """

    def _handle_msg(self, data: Any) -> None:
        if data == "send at once":  # for `classroom`, which also measures it with our setting of the socket
            send_at_once()
        else:
            self.ply += 1


Bare().servable()
