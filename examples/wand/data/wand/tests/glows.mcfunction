# Whoever holds the wand glows.
# @dummy
function wand:give
await data entity @s active_effects[{id:"minecraft:glowing"}]
