"""SQLAdmin for a plant nursery: serve.py PORT FOLDER PICTURES"""

import sys
from datetime import date

import uvicorn
from markupsafe import Markup
from sqladmin import Admin, ModelView
from sqlalchemy import Boolean, Column, Date, Float, Integer, String, Text, create_engine
from sqlalchemy.orm import Session, declarative_base
from starlette.applications import Starlette
from starlette.staticfiles import StaticFiles

PLANTS = [
    ("Foxglove", 6.5, True),
    ("Sea holly", 8.25, True),
    ("Tree fern", 44.0, False),
    ("Catmint", 5.75, True),
    ("Lady fern", 9.4, True),
    ("Lemon", 32.9, False),
    ("Yarrow", 4.95, True),
]
BEDS = [("North wall", 36), ("Pond edge", 18), ("Long border", 120)]
ORDERS = [("Town hall", 4), ("Rose Inn", 11), ("Hospice", 19), ("Golf club", 26)]

Base = declarative_base()


class Plant(Base):
    __tablename__ = "plant"
    id = Column(Integer, primary_key=True)
    name = Column(String(40))
    price = Column(Float)
    hardy = Column(Boolean, nullable=False)
    care = Column(Text)


class Bed(Base):
    __tablename__ = "bed"
    id = Column(Integer, primary_key=True)
    place = Column(String(40), nullable=False)
    pots = Column(Integer)


class Order(Base):
    __tablename__ = "sale"
    id = Column(Integer, primary_key=True)
    buyer = Column(String(40), nullable=False)
    due = Column(Date)


class Plants(ModelView, model=Plant):
    icon, page_size, page_size_options = "fa-solid fa-seedling", 4, [4, 8]
    column_list, column_searchable_list, column_sortable_list = ["name", "price"], ["name"], ["name", "price"]
    column_labels = {"name": "Name", "price": "Price", "hardy": "Hardy", "care": "Care"}


class Beds(ModelView, model=Bed):
    icon, column_list, column_labels = "fa-solid fa-sun", ["id", "place"], {"id": "Photo", "place": "Place"}
    column_formatters = {"id": lambda bed, _: Markup('<img width="48" src="/pictures/%d.jpg">') % bed.id}
    can_delete = can_export = False


class Orders(ModelView, model=Order):
    icon, column_list, column_labels = "fa-solid fa-truck", ["buyer", "due"], {"buyer": "Buyer", "due": "Due"}
    can_edit = can_create = False


engine = create_engine(f"sqlite:///{sys.argv[2]}/nursery.db", connect_args={"check_same_thread": False})
Base.metadata.create_all(engine)
with Session(engine) as session:
    session.add_all(Plant(name=name, price=price, hardy=hardy, care="Water weekly.") for name, price, hardy in PLANTS)
    session.add_all(Bed(place=place, pots=pots) for place, pots in BEDS)
    session.add_all(Order(buyer=buyer, due=date(2026, 5, day)) for buyer, day in ORDERS)
    session.commit()
app = Starlette()
app.mount("/pictures", StaticFiles(directory=sys.argv[3]))
admin = Admin(app, engine, title="Nursery")
for view in (Plants, Beds, Orders):
    admin.add_view(view)
uvicorn.run(app, host="127.0.0.1", port=int(sys.argv[1]), log_level="warning")
