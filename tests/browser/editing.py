"""The position editor in a browser, worked as a person would work it."""

from playwright.sync_api import expect


class Editing:
    def __init__(self, dashboard):
        self.page = dashboard.page
        dashboard.button("Edit").click()
        self.root = dashboard.root.get_by_role("region", name="Position editor")
        self.status = self.root.locator(".status")

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def cell(self, row, col):
        return self.root.locator(f'[data-key="cell {row} {col}"]')

    def centre(self, row, col):
        expect(self.cell(row, col)).to_be_visible()
        box = self.cell(row, col).evaluate("cell => cell.getBoundingClientRect().toJSON()")
        return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}

    def type(self, name, number):
        self.root.get_by_role("spinbutton", name=name, exact=True).fill(str(number))

    def says(self, text):
        expect(self.status).to_contain_text(text)

    def handed(self, label):
        return self.root.get_by_role("textbox", name=label, exact=True).input_value()

    def game_in_python(self):
        self.button("Copy as Python").click()
        program = {}
        exec(self.handed("Python"), program)
        return program["game"]
