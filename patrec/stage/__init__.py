"""What the scenes share: layout, plots, marks, typeset text and panels."""
