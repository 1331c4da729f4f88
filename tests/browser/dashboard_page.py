"""A dashboard in a browser, worked as a person would work it."""

from playwright.sync_api import expect

from playground.games.carjam.bots.solver import solve


class DashboardPage:
    def __init__(self, page, within=None):
        self.page = page
        self.root = within or page
        self.board = self.root.locator("[data-ply]")
        self.sentence = self.root.locator(".sentence")
        self.heading = self.root.locator(".steps h2")

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def slider(self, name):
        return self.root.get_by_role("slider", name=name, exact=True)

    def character(self, row, col):
        return self.board.locator(f'[data-cell="{row} {col}"]')

    def at_ply(self, ply):
        expect(self.board).to_have_attribute("data-ply", str(ply))
        return self

    def play(self, move):
        ply = int(self.board.get_attribute("data-ply"))
        self.board.locator(f'[data-move="{move}"]').click()
        self.at_ply(ply + 1)

    def drag(self, name, to):
        """Press on the thumb, move it in small steps, and let go."""
        slider = self.slider(name)
        slider.hover(trial=True)
        box = slider.bounding_box()
        low, high = (float(slider.get_attribute(end)) for end in ("min", "max"))

        def point(value):
            return box["x"] + 8 + (box["width"] - 16) * (value - low) / (high - low), box["y"] + box[
                "height"
            ] / 2

        self.page.mouse.move(*point(float(slider.input_value())))
        self.page.mouse.down()
        self.page.mouse.move(*point(to), steps=20)
        self.page.mouse.up()

    def shows(self, game):
        """The characters on screen, at the station and on offer are this game's."""
        self.at_ply(len(game.history))
        jam = game.position
        expect(self.board.locator(".spot")).to_have_count(jam.rules.slots)  # another line may be as long
        taps = {str(move) for move in game.legal_moves()}
        cells = {
            f"{r} {c}": color
            for r, row in enumerate(jam.board)
            for c, color in enumerate(row)
            if color != "."
        }
        expect(self.board.locator("[data-cell]")).to_have_count(len(cells))  # and so may another game
        drawn = self.board.locator("[data-cell]").evaluate_all(
            "all => all.map(({dataset}) => [dataset.cell, dataset.color, dataset.move ?? null])"
        )
        assert sorted(drawn) == sorted(
            [cell, color, f"tap {cell}" if f"tap {cell}" in taps else None] for cell, color in cells.items()
        )
        expect(self.board.locator(".walker")).to_have_count(0)
        expect(self.board.locator(".waiter")).to_have_count(len(jam.waiting))
        expect(self.board.locator(".reserve .token")).to_have_count(len(jam.reserve))
        expect(self.board.locator(".cars .token")).to_have_count(len(jam.cars))


def whole_story(dashboard, twin):
    """Step through A*, change the rules in mid-game, rewind and win. `twin` is the same game, in Python."""
    dashboard.shows(twin)

    cell = twin.legal_moves()[0].cell
    steps = twin.position.route(cell).steps
    assert len(steps) > 2
    dashboard.button("Look first").click()
    dashboard.character(*cell).click()
    expect(dashboard.sentence).to_have_text(steps[0].text)
    for step in steps[1:]:
        dashboard.button("Next step").click()
        expect(dashboard.sentence).to_have_text(step.text)
    dashboard.button("Previous step").click()
    expect(dashboard.sentence).to_have_text(steps[-2].text)
    dashboard.button("Look first").click()

    first, *order = [line.tap for line in solve(twin.position).best.back()]
    dashboard.play(first)
    twin.play(first)

    dashboard.drag("Waiting spots", to=3)
    twin.rules.slots = 3
    dashboard.shows(twin)
    dashboard.button("pink").click()
    twin.rules.colors = [*twin.rules.colors, "pink"]
    dashboard.shows(twin)
    assert "P" in "".join(twin.position.board)

    dashboard.drag("Timeline", to=1)
    twin.seek(1)
    dashboard.shows(twin)
    expect(dashboard.slider("Waiting spots")).to_have_value("5")
    expect(dashboard.button("pink")).to_have_attribute("aria-pressed", "false")

    for tap in order:
        dashboard.play(tap)
        twin.play(tap)
    expect(dashboard.root.get_by_text("All aboard!")).to_be_visible()
    dashboard.shows(twin)
