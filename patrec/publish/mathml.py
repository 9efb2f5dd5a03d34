"""A card's formula for a page, where a browser typesets it and a screen reader speaks it."""

from markupsafe import Markup


def mathml(formula: str) -> Markup:
    """The result is only MathML, since a lecture file's formulas may hold no Typst code."""
    import typst

    page, warnings = typst.compile_with_warnings(
        f"$ {formula}\n $".encode(), format="html", ignore_system_fonts=True
    )
    # Typst leaves out what it cannot export, such as an overline, and the rest would be another formula.
    if any("ignored" in warning.message for warning in warnings):
        return Markup("<code>{}</code>").format(formula)
    return Markup(page.decode().partition("<body>")[2].rpartition("</body>")[0])
