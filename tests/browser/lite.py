"""A notebook in a static site's JupyterLite, worked as a student would work it."""

import json

from playground.app.static_site.notebooks.selection import KERNEL
from tests.browser.test_jupyter import Notebook

FINISHED = """() => {
    const {cells} = jupyterapp.shell.currentWidget.content.model.toJSON()
    const code = cells.filter((cell) => cell.cell_type === "code" && cell.source.length)
    const failed = code.some((cell) => cell.outputs.some((output) => output.output_type === "error"))
    return failed || code.at(-1).execution_count
}"""


class LiteNotebook(Notebook):
    def upload(self, name, notebook):
        """Open a notebook of the student's own in place of the one that is open.

        The old kernel runs on: shut down in the middle of an import, it would log the read that was cut off.
        """
        self.page.evaluate(
            """async ([path, content]) => {
                const old = jupyterapp.shell.currentWidget
                const {contents} = jupyterapp.serviceManager
                await contents.save(path, {type: "notebook", format: "json", content})
                await jupyterapp.commands.execute("docmanager:open", {path})
                old.dispose()
            }""",
            [name, json.loads(json.dumps(notebook)) | {"metadata": {"kernelspec": KERNEL}}],
        )
        self.wait_for_kernel()

    def write(self, index, source):
        script = (
            "([n, text]) => jupyterapp.shell.currentWidget.model.cells.get(n).sharedModel.setSource(text)"
        )
        self.page.evaluate(script, [index, source])

    def as_json(self):
        return self.page.evaluate("jupyterapp.shell.currentWidget.content.model.toJSON()")

    def run_all(self, seconds=600):
        """The text of every output, and each error."""
        self.page.evaluate("() => { jupyterapp.commands.execute('notebook:run-all-cells') }")
        self.page.wait_for_function(FINISHED, timeout=1000 * seconds, polling=500)
        outputs = [output for cell in self.as_json()["cells"] for output in cell.get("outputs", [])]
        texts = ["".join(each.get("text") or each.get("data", {}).get("text/plain", "")) for each in outputs]
        return texts, [
            f"{each['ename']}: {each['evalue']}" for each in outputs if each["output_type"] == "error"
        ]
