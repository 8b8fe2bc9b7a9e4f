# Model-labelled, from the data set's table of sensors.
timezone: Europe/Amsterdam
residents: 1
sensors:
  - {id: s1, kind: contact, room: kitchen, object: microwave}
  - {id: s5, kind: contact, room: toilet, object: door}
  - {id: s6, kind: contact, room: bathroom, object: door}
  - {id: s7, kind: contact, room: kitchen, object: cups cupboard}
  - {id: s8, kind: contact, room: kitchen, object: fridge}
  - {id: s9, kind: contact, room: kitchen, object: plates cupboard}
  - {id: s12, kind: contact, room: entrance, object: front door}
  - {id: s13, kind: contact, room: kitchen, object: dishwasher}
  - {id: s14, kind: water, room: toilet, object: toilet flush}
  - {id: s17, kind: contact, room: kitchen, object: freezer}
  - {id: s18, kind: contact, room: kitchen, object: pans cupboard}
  - {id: s20, kind: contact, room: kitchen, object: washing machine}
  - {id: s23, kind: contact, room: kitchen, object: groceries cupboard}
  - {id: s24, kind: contact, room: bedroom, object: door}
activities:
  - away
  - toileting
  - showering
  - grooming
  - sleeping
  - preparing_breakfast
  - preparing_dinner
  - snacking
