# Model-labelled, from the data set's description and the type and place on each row.
timezone: Europe/Madrid
residents: 1
sensors:
  - {id: shower_bathroom, kind: motion, room: bathroom, object: shower}
  - {id: basin_bathroom, kind: motion, room: bathroom, object: basin}
  - {id: toilet_bathroom, kind: water, room: bathroom, object: toilet flush}
  - {id: maindoor_entrance, kind: contact, room: entrance, object: main door}
  - {id: fridge_kitchen, kind: contact, room: kitchen, object: fridge}
  - {id: cupboard_kitchen, kind: contact, room: kitchen, object: cupboard}
  - {id: microwave_kitchen, kind: power, room: kitchen, object: microwave}
  - {id: seat_living, kind: pressure, room: living room, object: seat}
  - {id: bed_bedroom, kind: pressure, room: bedroom, object: bed}
  - {id: cooktop_kitchen, kind: motion, room: kitchen, object: cooktop}
  - {id: toaster_kitchen, kind: power, room: kitchen, object: toaster}
  - {id: cabinet_bathroom, kind: contact, room: bathroom, object: cabinet}
activities:
  - away
  - toileting
  - showering
  - sleeping
  - preparing_breakfast
  - preparing_lunch
  - preparing_dinner
  - snacking
  - relaxing
  - grooming
