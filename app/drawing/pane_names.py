"""The panes by name, apart from their drawing, so that the command language can name them too."""

from rules.record import Choice


class PaneName(Choice):
    INITIATIVE = "initiative"
    DAMAGE = "damage"
    POSITION = "position"
    SHEET = "sheet"
    HEAT = "heat"
    LOG = "log"
