create table beds (id integer primary key, name text, area real);
insert into beds values (1, 'South wall', 12.5), (2, 'Pond edge', 6.25), (3, 'Orchard', 140.0);

create table plants (id integer primary key, name text, bed integer references beds (id), price real);
insert into plants values
  (1, 'Lavender', 1, 4.75), (2, 'Marsh marigold', 2, 6.25), (3, 'Quince', 3, 28.95), (4, 'Rosemary', 1, 3.45);

create table frosts (night text primary key, low real);
insert into frosts values ('2021-01-08', -6.5), ('2021-02-11', -9.25), ('2021-04-06', -1.5);

create view cheap_plants as select name, price from plants where price < 5;
