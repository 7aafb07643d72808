"""Flask-Admin for a tool hire shop, with its records in memory: serve.py PORT PICTURES"""

import sys
from datetime import date

from flask import Flask
from flask_admin import Admin
from flask_admin.contrib.sqla import ModelView
from flask_admin.theme import Bootstrap4Theme
from flask_sqlalchemy import SQLAlchemy
from markupsafe import Markup

TOOLS = [
    ("Hammer drill", 14.5, True),
    ("Tile cutter", 22.0, False),
    ("Floor sander", 38.75, True),
    ("Pillar drill", 19.0, True),
    ("Cement mixer", 31.2, False),
    ("Long ladder", 9.9, True),
    ("Hedge trimmer", 16.4, True),
    ("Jet washer", 24.0, True),
]

app = Flask(__name__, static_folder=sys.argv[2], static_url_path="/pictures")
app.config.update(SECRET_KEY="for the proving ground", SQLALCHEMY_DATABASE_URI="sqlite://")
db = SQLAlchemy(app)


class Tool(db.Model):
    id = db.Column(db.Integer, primary_key=True)
    name = db.Column(db.String(40), nullable=False)
    rate = db.Column(db.Float)
    ready = db.Column(db.Boolean)
    notes = db.Column(db.Text)

    def __str__(self):
        return self.name


class Hire(db.Model):
    id = db.Column(db.Integer, primary_key=True)
    site = db.Column(db.String(40), nullable=False)
    due = db.Column(db.Date)
    tool_id = db.Column(db.ForeignKey(Tool.id))
    tool = db.relationship(Tool)


class Tools(ModelView):
    can_view_details, page_size = True, 6
    column_list = ("name", "rate", "ready")
    column_searchable_list = ("name",)


class Hires(ModelView):
    column_list = ("photo", "site", "due")
    column_formatters = {"photo": lambda _, __, hire, ___: Markup('<img width="64" src="/pictures/%d.jpg">') % hire.id}


admin = Admin(app, name="Tool hire", url="/", theme=Bootstrap4Theme(swatch="flatly", fluid=True))
admin.add_views(Tools(Tool, db.session, name="Tools"), Hires(Hire, db.session, name="Hires"))
with app.app_context():
    db.create_all()
    tools = [Tool(name=name, rate=rate, ready=ready, notes="Serviced in spring.") for name, rate, ready in TOOLS]
    sites = ["Quarry Road", "Old Mill", "North Pier", "Elm School"]
    db.session.add_all(tools)
    db.session.add_all(Hire(site=site, due=date(2026, 6, 3 + 5 * n), tool=tools[n]) for n, site in enumerate(sites))
    db.session.commit()
app.run("127.0.0.1", int(sys.argv[1]))
