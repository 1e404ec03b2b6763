# Model-written, right and wrong, for simulated students to draw their answers from.
vague:
  - I am not sure about this one.
  - I think we did this in class last week.
  - So that is why it happens.
  - It is because of the heat and the water.
  - I don't know.
  - a lot of it depends on the weather.
  - Is it something to do with the particles?
  - We saw it in lesson 3.
  - As you can see it is a change of state.
  - This is like question 1 but the other way round.
q1:
  - The sun heats up the puddle and it evaporates.
  - The wind blows the damp air away so more can go up.
  - When it is hot the particles move about more.
  - It soaks into the ground and goes down the drain.
  - 2 things make it happen, the sun and the breeze.
  - It turns into a gas and goes up to the clouds.
  - On a cold day it would take 4 or 5 hours more.
q2a: ["100", 100 degrees, 100 C, It boils at 100., "90", 0 degrees, about 50, "212"]
q2b:
  - All the energy is used to make steam.
  - The bubbles take the heat away with them.
  - It cannot get any hotter than 100.
  - The liquid is changing into a gas.
  - The thermometer does not go any higher.
  - It stayed like that for 3 minutes when we tried it.
q3:
  - The sun warms the sea and water evaporates.
  - The vapour cools and condenses into clouds.
  - It falls as rain or snow.
  - Rivers carry it back to the sea.
  - Some of it sinks into the ground.
  - Then it all starts again.
q4:
  - There is water vapour in the air all round us.
  - It touches the cold glass and turns to liquid.
  - The ice melts and leaks through the side.
  - This is called condensation.
  - You see the same on a window in winter.
  - 1 or 2 drops run down and make a ring on the table.
q5:
  - Put the mixture in warm water and stir.
  - Pour it through filter paper.
  - The sand stays behind in the funnel.
  - Heat the dish until the water has evaporated.
  - Leave it for 2 days to get crystals.
  - Pick out the bits with a sieve.
q6: ["6", 6 days, After 6 days., "4", 5 days, "7", 12 divided by 2 is 6, 2.5 days, "24"]
q7:
  - Have a shower and not a bath.
  - Turn off the tap when you brush your teeth.
  - Keep rain in a barrel for the plants.
  - Only run the washing machine when it is full.
  - Get a plumber to fix any drips.
  - 4 people can save 300 litres a week.
  - I think the first matters most.
