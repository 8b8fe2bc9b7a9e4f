# Model-labelled, from the data set's README. An id is the sensor's column.
timezone: Europe/Istanbul
residents: 2
sensors:
  - {id: s1, kind: contact, room: bedroom, object: wardrobe}
  - {id: s2, kind: contact, room: living room, object: convertible couch}
  - {id: s3, kind: button, room: living room, object: TV receiver}
  - {id: s4, kind: pressure, room: living room, object: couch}
  - {id: s5, kind: pressure, room: living room, object: couch}
  - {id: s6, kind: presence, room: living room, object: chair}
  - {id: s7, kind: presence, room: living room, object: chair}
  - {id: s8, kind: contact, room: kitchen, object: fridge}
  - {id: s9, kind: contact, room: kitchen, object: drawer}
  - {id: s10, kind: contact, room: bedroom, object: wardrobe}
  - {id: s11, kind: contact, room: bathroom, object: cabinet}
  - {id: s12, kind: contact, room: entrance, object: house door}
  - {id: s13, kind: contact, room: bathroom, object: door}
  - {id: s14, kind: contact, room: bathroom, object: shower cabinet door}
  - {id: s15, kind: presence, room: hall}
  - {id: s16, kind: presence, room: kitchen}
  - {id: s17, kind: presence, room: bathroom, object: tap}
  - {id: s18, kind: presence, room: bathroom, object: toilet}
  - {id: s19, kind: temperature, room: kitchen}
  - {id: s20, kind: pressure, room: bedroom, object: bed}
activities:
  - away
  - preparing_breakfast
  - eating_breakfast
  - preparing_lunch
  - eating_lunch
  - preparing_dinner
  - eating_dinner
  - washing_dishes
  - snacking
  - sleeping
  - relaxing
  - showering
  - toileting
  - grooming
  - dressing
