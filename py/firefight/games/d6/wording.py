"""How each rule reads in the working."""

from ...chance import Phrase

POOL = Phrase("", "{who} starts from {skill} {code}.")
MODIFIER = "{modifier}."
DIFFICULTY = Phrase("base", "Difficulty: {difficulty}.")
TIE_MISSES = Phrase("text", "A tie is a miss.")
HIT = Phrase("", "{attacker} hits {target}.")
MISS = Phrase("", "{attacker} misses {target}.")
GRAZE = Phrase("text", "A four-round burst this close to hitting still lands one round.")
BURST_HITS = Phrase("text", "Of a {size}-round burst, {hits:#round strikes/rounds strike}.")
FULL_AUTO_HITS = Phrase("ours", "On full auto, {hits:#round strikes/rounds strike}.")
REPEATER_HITS = Phrase("text", "A repeater's hit is {hits:#separate hit}.")
ACCURACY = Phrase("text", "Beating the difficulty by {margin} adds {bonus} to damage.")
RESISTS = Phrase("base", "Damage {damage} against {target}'s {resistance}.")
DAMAGED = Phrase("base", "Result: {result}. {target} is {condition.condition}.")
UNHARMED = Phrase("base", "{target} shrugs it off.")
SPENT = Phrase("", "{attacker}'s {weapon} spends {shots:#shot}{left}.")
GROUP_DODGE = Phrase("text", "One dodge roll serves the whole group.")
DODGE_LASTS = Phrase("base", "{target}'s dodge of {total} takes an action and lasts the round.")

OVERHEATS = Phrase("text", "{shots} shots in a round: it owes {owed:#round} of cooling.")
STRAINED = Phrase("text", "Fired while cooling is owed, the gun takes {damage} against {body}.")
GUN_HURT = Phrase("ours", "The gun is {condition}.")

COMMANDED = Phrase("ours", "The command succeeds: the rounds of all who hit make one zone.")
NOT_COMMANDED = Phrase("ours", "The command fails: each firer's rounds make their own zone.")
ROLL_SKIPPED = Phrase("ours", "The game master skips the roll to hit the area.")
AREA_MISSED = Phrase("ours", "{attacker} misses the area: the rounds are spent and make no zone.")
TOO_THIN = Phrase("ours", "{rounds:#round} cannot cover {squares:#square}, so they make no zone.")
ZONE = Phrase("text", "{rounds:#round} over {squares:#square}: {shares}.")
ENTERS = Phrase("text", "{target} enters {square}, which holds {rounds} rounds.")
PASSES = Phrase("text", "{target} is not hit.")
STRUCK = Phrase("text", "{hits:#round strikes/rounds strike} {target}.")
STOPS = Phrase("ours", "{target} is down and stops there.")
FALLS = Phrase("base", "{target} is wounded, falls prone and stops there.")
