# The kinds of fact that memory knows by name.
attribute:
  reply_style: reply style
  contact: way to be contacted
  name: name
  allergy: allergy
  phone: phone number
  email: email
  tax_number: tax number
  invoice_title: invoice name
  birthday: birthday
  warranty: warranty
  bought: date bought
  arrived: date of arrival
  height: height
  weight: weight
  age: age
  ring_size: ring size
  trouser_size: trouser size
  shoe_size: shoe size
  size: clothing size
  carrier: carrier
  payment: way to pay
  delivery_time: delivery time
  address: delivery address
  city: place of residence
  skin: skin type
  diet: diet
  device: phone model
  job: job
  health: health
  budget: budget
  employer: employer
  school: school
  pet: pet
  colour: colour
  drink: drink
  food: food
  material: material
  scent: scent
  preference: preference

# Whom a fact is about, as seen from the customer.
person:
  mother_in_law: mother-in-law
  father_in_law: father-in-law
  mother: mother
  father: father
  parents: parents
  grandmother: grandmother
  grandfather: grandfather
  wife: wife
  husband: husband
  partner: partner
  girlfriend: girlfriend
  boyfriend: boyfriend
  son: son
  daughter: daughter
  child: child
  elder_child: elder child
  younger_child: younger child
  grandson: grandson
  granddaughter: granddaughter
  sister: sister
  elder_sister: elder sister
  younger_sister: younger sister
  brother: brother
  elder_brother: elder brother
  younger_brother: younger brother
  nephew: nephew
  niece: niece
  aunt: aunt
  uncle: uncle
  cousin: cousin
  friend: friend
  colleague: colleague
  boss: boss
  roommate: roommate
  neighbour: neighbour
  godchild: godchild
  pet: pet
  cat: cat
  dog: dog
