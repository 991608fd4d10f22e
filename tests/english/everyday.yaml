# Everyday theories, model-written and model-labelled apart from the generator. Never trained on.
- theory: Nora is a baker. Every baker wakes early. Anyone who wakes early drinks coffee. Bakers do not sell shoes.
  "True": [Nora drinks coffee., "Does Nora wake early?"]
  "False": [Nora sells shoes., Nora isn't a baker.]
  Unknown: [Nora drinks tea.]
- theory: Flipper is a dolphin. Dolphins are mammals. All mammals breathe air. No mammal is a fish. Nemo is a fish.
  "True": [Flipper breathes air., "Is Flipper a mammal?"]
  "False": [Flipper is a fish.]
  Unknown: [Nemo breathes air., Nemo is a mammal.]
- theory: Mickey is a mouse. Mice are rodents. Rodents have sharp teeth. Rodents can't fly.
  "True": [Mickey has sharp teeth., Mickey cannot fly.]
  "False": ["Can Mickey fly?", Mickey does not have sharp teeth.]
  Unknown: [Mickey can swim.]
- theory: The kettle is on. The kettle contains water. If the kettle is on and the kettle contains water, the water boils. When the water boils, the window is foggy.
  "True": [The water boils., "Is the window foggy?"]
  "False": [The water doesn't boil., The kettle is not on.]
  Unknown: [The kettle is foggy.]
- theory: Inès works at the hospital. Inès speaks Spanish. Pablo speaks Spanish. Everyone who works at the hospital wears a badge. Whoever speaks Spanish and wears a badge can translate.
  "True": [Inès can translate., Inès wears a badge.]
  "False": [Inès doesn't wear a badge.]
  Unknown: [Pablo can translate., "Does Pablo work at the hospital?"]
- theory: Room 101 is empty. Room 102 is not empty. If something is empty, it is available. Anything that is not empty is occupied.
  "True": [Room 101 is available., Room 102 is occupied.]
  "False": [Room 102 is empty.]
  Unknown: [Room 102 is available., Room 101 is occupied.]
- theory: Anna Bell is a judge. Anna is a clerk. Judges wear robes. Clerks don't wear robes. Every clerk files reports.
  "True": [Anna Bell wears robes., Anna files reports.]
  "False": [Anna wears robes.]
  Unknown: [Anna Bell files reports., Anna is a judge.]
- theory: The printer is jammed. The scanner is working. The report is late if the printer is jammed. The manager complains whenever the report is late.
  "True": [The manager complains., "Is the report late?"]
  "False": [The scanner isn't working.]
  Unknown: [The scanner is jammed., The printer jams.]
- theory: Ravi is tall and strong. Leo is tall but not strong. Anyone who is tall and strong plays rugby. People who are not strong play chess.
  "True": [Ravi plays rugby., Leo plays chess.]
  "False": [Leo is strong.]
  Unknown: [Leo plays rugby., Ravi plays chess.]
- theory: Greta and Hugo are children. Children like sweets. Children cannot vote. Greta has a bicycle. Every child who has a bicycle needs a helmet.
  "True": [Hugo likes sweets., Greta needs a helmet.]
  "False": ["Can Greta vote?", Hugo is not a child.]
  Unknown: [Hugo needs a helmet.]
- theory: It is raining. If it is raining, the street is wet. If the street is wet then the cyclist rides slowly.
  "True": [The street is wet., The cyclist rides slowly.]
  "False": [The street isn't wet.]
  Unknown: [The cyclist is wet., The bus is late.]
- theory: Shadow is a wolf. Wolves are predators. Every predator hunts at night. No wolf eats grass. Dolly is a sheep. Sheep eat grass.
  "True": [Shadow hunts at night., Dolly eats grass.]
  "False": ["Does Shadow eat grass?"]
  Unknown: [Dolly hunts at night., Dolly is a predator.]
- theory: Flight 370 is delayed. Flight 37 is not delayed. Everything that is delayed arrives late. If something isn't delayed then it leaves on time.
  "True": [Flight 370 arrives late., Flight 37 leaves on time.]
  "False": ["Is Flight 37 delayed?"]
  Unknown: [Flight 37 arrives late., Flight 370 leaves on time.]
- theory: Jean-Luc is a captain. Jean-Luc commands a ship. A captain is an officer. Any officer who commands a ship has a cabin.
  "True": [Jean-Luc is an officer., Jean-Luc has a cabin.]
  "False": [Jean-Luc doesn't have a cabin.]
  Unknown: [Jean-Luc has a parrot., Jean-Luc is a pirate.]
- theory: The fern is a plant. The fern gets sunlight. The ivy is a plant. The ivy doesn't get sunlight. Plants that get sunlight grow. A plant wilts if it does not get sunlight.
  "True": [The fern grows., The ivy wilts.]
  "False": [The fern does not grow.]
  Unknown: [The ivy grows., The fern wilts.]
- theory: Tariq has a ticket. Tariq has a passport. Mia has a ticket. If someone has a ticket and has a passport, they can board the plane.
  "True": [Tariq can board the plane., "Does Mia have a ticket?"]
  "False": [Tariq cannot board the plane.]
  Unknown: [Mia can board the plane., Mia has a passport.]
- theory: The left engine is running. The right engine is not running. If the left engine is running then the plane can taxi. If the right engine is not running, the warning light flashes.
  "True": [The plane can taxi., The warning light flashes.]
  "False": [The right engine is running.]
  Unknown: [The left engine runs., The warning light is running.]
- theory: Daisy is a goose. Geese are birds. Birds lay eggs. Everything that lays eggs builds a nest. Geese aren't quiet.
  "True": [Daisy builds a nest., "Does Daisy lay eggs?"]
  "False": [Daisy is quiet., Daisy is not a bird.]
  Unknown: [Daisy is a duck.]
- theory: Kofi lives in South Africa. Amara lives in Africa. Whoever lives in South Africa drives on the left. Everyone who drives on the left is careful.
  "True": [Kofi drives on the left., Kofi is careful.]
  "False": [Kofi does not live in South Africa.]
  Unknown: [Amara is careful., "Does Amara drive on the left?"]
- theory: Copper is a metal. Rubber is not a metal. All metals conduct electricity. Anything that conducts electricity is useful. If something is not a metal, it is an insulator.
  "True": [Copper is useful., Rubber is an insulator.]
  "False": ["Is Rubber a metal?"]
  Unknown: [Rubber conducts electricity., Copper is an insulator.]
- theory: Olga is a doctor and a pilot. Doctors help patients. Pilots fly planes. Anyone who helps patients and flies planes is busy.
  "True": [Olga is busy., Olga flies planes.]
  "False": [Olga isn't a pilot., Olga does not help patients.]
  Unknown: [Olga is rich.]
- theory: The drain is blocked. The tap is dripping. The sink overflows when the drain is blocked and the tap is dripping. If the sink overflows, the floor is not dry.
  "True": [The sink overflows., The floor isn't dry.]
  "False": ["Is the floor dry?"]
  Unknown: [The drain blocks., The tap is blocked.]
- theory: Basil is a tortoise. Each tortoise is a reptile. No reptile has fur. Reptiles are cold-blooded. Cold-blooded animals need heat. Every reptile is an animal.
  "True": [Basil is cold-blooded., Basil needs heat.]
  "False": [Basil has fur.]
  Unknown: [Basil has scales., Basil is slow.]
- theory: Yuki trains daily. Yuki is an athlete. Ben is an athlete. Athletes who train daily win medals. Nobody who wins medals is lazy.
  "True": [Yuki wins medals.]
  "False": [Yuki is lazy., Yuki doesn't win medals.]
  Unknown: [Ben wins medals., Ben is lazy.]
- theory: Order 66 is paid. Order 66 is packed. Order 67 is packed. If an order is paid, it is valid. Order 66 is an order. Anything that is valid and packed ships today.
  "True": [Order 66 is valid., Order 66 ships today.]
  "False": [Order 67 is not packed.]
  Unknown: [Order 67 ships today., Order 67 is valid.]
- theory: Lena is a woman. All women are people. Lena listens to jazz. Someone is relaxed if they listen to jazz. Relaxed people sleep well.
  "True": [Lena is relaxed., Lena sleeps well.]
  "False": [Lena does not listen to jazz.]
  Unknown: [Lena listens to opera., "Is Lena tired?"]
- theory: Polly is a parrot. Polly isn't injured. Kiki is a parrot. Kiki is injured. Parrots are birds. If something is a bird and not injured then it can fly. If something is a bird and injured then it cannot fly.
  "True": [Polly can fly., Kiki is a bird.]
  "False": ["Can Kiki fly?", Polly can't fly.]
  Unknown: [Kiki can talk.]
- theory: The cable is plugged in. The fuse is not blown. If the cable is plugged in and the fuse is not blown then the current flows through the coil. If the current flows through the coil then the magnet is humming.
  "True": [The current flows through the coil., The magnet is humming.]
  "False": [The fuse is blown.]
  Unknown: [The current flows through the fuse., The coil is humming.]
- theory: Émile teaches history. Anyone who teaches history reads books. Whenever someone reads books, they visit the library. Sofia visits the library.
  "True": [Émile visits the library., "Does Émile read books?"]
  "False": [Sofia doesn't visit the library.]
  Unknown: [Sofia reads books., Sofia teaches history.]
- theory: Bruno is a big dog. Pip is a small dog. Big dogs eat a lot. Small dogs bark loudly. Every dog has a tail.
  "True": [Pip barks loudly., Bruno has a tail., Bruno eats a lot.]
  "False": [Pip doesn't have a tail.]
  Unknown: [Bruno barks loudly.]
- theory: The red team is winning. The blue team is losing. If the red team is winning, the crowd cheers. If the blue team is winning, the coach smiles.
  "True": [The crowd cheers., "Is the blue team losing?"]
  "False": [The crowd does not cheer.]
  Unknown: [The coach smiles., The blue team is winning.]
- theory: Hana is a vegetarian. Vegetarians don't eat meat. Anyone who doesn't eat meat orders the salad. Igor eats meat.
  "True": [Hana orders the salad., Hana does not eat meat.]
  "False": ["Does Hana eat meat?"]
  Unknown: [Igor orders the salad., Igor is a vegetarian.]
- theory: Node-7 is offline. Node-8 is online. If something is offline then it does not respond. Whatever doesn't respond needs a restart. Anything that is online responds.
  "True": [Node-7 needs a restart., Node-8 responds.]
  "False": [Node-7 responds.]
  Unknown: [Node-8 needs a restart., Node-8 is offline.]
- theory: Violet is a butterfly. Butterflies are insects. Insects have six legs. No insect is a spider. Spiders have eight legs.
  "True": [Violet has six legs., "Is Violet an insect?"]
  "False": [Violet is a spider., Violet has eight legs.]
  Unknown: [Violet has wings.]
- theory: Marco is a chef. Marco owns a restaurant and drives a van. A chef who owns a restaurant hires waiters. Everybody who drives a van pays the toll.
  "True": [Marco hires waiters., Marco pays the toll., Marco drives a van.]
  "False": [Marco does not own a restaurant.]
  Unknown: [Marco owns a van.]
- theory: The garage door is closed. The car is in the garage. The car is safe if the car is in the garage and the garage door is closed. If the garage is closed, the shop is quiet.
  "True": [The car is safe., "Is the car in the garage?"]
  "False": [The car isn't safe.]
  Unknown: [The shop is quiet., The garage is closed.]
- theory: Quinn is a witch. Witches have brooms. Anyone who has brooms can fly. Witches are not ghosts. Ghosts walk through walls.
  "True": [Quinn can fly., Quinn is not a ghost.]
  "False": ["Is Quinn a ghost?"]
  Unknown: [Quinn walks through walls., Quinn flies.]
- theory: Dev is an intern. Interns cannot approve invoices. Sara is a director. Directors can approve invoices. If someone can approve invoices, they must attend the audit.
  "True": [Sara must attend the audit., "Can Sara approve invoices?"]
  "False": [Dev can approve invoices.]
  Unknown: [Dev must attend the audit., Sara is an intern.]
- theory: Mars is a planet. Planets orbit the sun. Mars is red. No planet is a star. Everything that orbits the sun reflects light.
  "True": [Mars orbits the sun., Mars reflects light.]
  "False": [Mars is a star.]
  Unknown: [The sun is red., The sun orbits Mars.]
- theory: The baby cries when the baby is hungry. The baby's hungry. If the baby cries, the father wakes up. If the father wakes up then the cat hides.
  "True": [The baby cries., The cat hides.]
  "False": [The father doesn't wake up.]
  Unknown: [The cat is hungry., The baby wakes up.]
- theory: Zed is a zombie. Zombies are slow and hungry. Hungry things chase humans. Slow things don't catch humans.
  "True": [Zed chases humans., Zed is slow.]
  "False": [Zed catches humans.]
  Unknown: [Zed is a human., Zed chases cars.]
- theory: Lily, Noah and Ava are pupils. Every pupil goes to school. Noah has a fever. Anyone who has a fever stays in bed.
  "True": [Ava goes to school., Noah stays in bed., "Is Lily a pupil?"]
  "False": [Lily doesn't go to school.]
  Unknown: [Lily stays in bed.]
- theory: The oak is a tree. The rose is a bush. Trees have leaves. Bushes are not tall. If something has leaves, it makes oxygen.
  "True": [The oak makes oxygen., The rose is not tall.]
  "False": ["Is the rose tall?"]
  Unknown: [The oak is tall., The rose has leaves.]
- theory: Carmen belongs to the club. Members get a discount. Anyone who belongs to the club is a member. Felipe doesn't belong to the club. People who do not belong to the club pay the full price.
  "True": [Carmen gets a discount., Felipe pays the full price.]
  "False": ["Does Felipe belong to the club?"]
  Unknown: [Carmen pays the full price., Felipe is a member.]
