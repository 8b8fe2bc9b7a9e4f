# A simulated home: nobody lives there. A week of its events is in simulated.csv.
timezone: Europe/London
residents: 1
sensors:
- {id: bed, kind: pressure, room: bedroom, object: bed}
- {id: wardrobe, kind: contact, room: bedroom, object: wardrobe}
- {id: toilet, kind: water, room: bathroom, object: toilet}
- {id: basin, kind: water, room: bathroom, object: basin}
- {id: shower, kind: water, room: bathroom, object: shower}
- {id: fridge, kind: contact, room: kitchen, object: fridge}
- {id: cupboard, kind: contact, room: kitchen, object: cupboard}
- {id: kettle, kind: power, room: kitchen, object: kettle, on_above: 20.0}
- {id: toaster, kind: power, room: kitchen, object: toaster, on_above: 20.0}
- {id: microwave, kind: power, room: kitchen, object: microwave, on_above: 20.0}
- {id: stove, kind: power, room: kitchen, object: stove, on_above: 20.0}
- {id: sink, kind: water, room: kitchen, object: sink}
- {id: dining_chair, kind: pressure, room: kitchen, object: dining chair}
- {id: pill_box, kind: contact, room: kitchen, object: pill box}
- {id: washing_machine, kind: contact, room: kitchen, object: washing machine}
- {id: armchair, kind: pressure, room: living room, object: armchair}
- {id: television, kind: power, room: living room, object: television, on_above: 20.0}
- {id: front_door, kind: contact, room: hall, object: front door}
