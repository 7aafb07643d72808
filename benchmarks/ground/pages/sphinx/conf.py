project = "Beekeeper's year"
copyright = "2026, the apiary"
html_theme = "furo"
html_title = project
html_copy_source = False
extensions = ["sphinx_design"]
