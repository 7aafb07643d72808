site_name: Kiln handbook
copyright: Written for the pottery's members
theme:
  name: material
  font: false
  palette: { primary: teal, accent: deep orange }
  features: [navigation.footer]
extra: { generator: false }
nav: [index.md, clays.md, firing.md, glazes.md, safety.md, controller.md, fees.md, gallery.md]
markdown_extensions:
  - admonition
  - attr_list
  - def_list
  - pymdownx.details
  - pymdownx.highlight
  - pymdownx.keys
  - pymdownx.mark
  - pymdownx.superfences
  - pymdownx.tabbed: { alternate_style: true }
  - pymdownx.tasklist: { custom_checkbox: true }
  - pymdownx.tilde
