"""Commands of the kinds that libraries write as macros, and holes at random places in them."""

import re

LINES = r"""
data modify storage t:s b.k1 set value {id:1,name:"x",at:[1.5d,2d,-3d],u:[I;1,2,3,4]}
data modify storage t:s d append value { a : 1b , 'q"' : 'it' , l : [ [L; 1L, 2l] , [B;1b] ], a: 2, }
data modify storage t:s a insert 1 value 7
data modify storage t:s b merge value {w:word,s:"a\\b",m:[1,"a"],c:bool(1),l:[L;1,4000000000]}
data modify storage t:s b."a b".c set value "one two"
data modify storage t:s e set value 2.5f
data modify storage t:s b.t set string storage t:s b.a 1 -1
data modify storage t:s a append from storage t:s d[{a:1b}].a
data modify storage t:s d[{a:1b,k:"s"}].l[] set from entity @s Pos[0]
data merge storage t:s {b:{n:[[1],[2,3]],s:["a","b"]},z:[{},{a:0}]}
data remove storage t:s a[-1]
data remove storage t:s b{a:"text"}.a
execute if data storage t:s {b:{a:"text"}}.a[0] run scoreboard players add #a v 1
execute unless data storage t:s d.[0].a.
execute store result storage t:s a[1] int 2 run data get storage t:s e 10.5
execute store success score #b v if score #a v matches 1..8 run return 3
execute store result score @s v run scoreboard players operation #a v *= #a v
execute as @e[tag=a,tag=!b,distance=..3.5,nbt={Air:300s},x=1,dy=2] at @s run tag @s add b
execute as @a[scores={v=..1,w=0..},limit=1] run scoreboard players set @s v 5
execute if entity @e[ tag = a , scores = { v = 1 w=2 } , x=1,]
execute if entity @e[tag=,nbt=!{Tags:["a"]},tag=a,]
execute positioned 1 2.5 -3 rotated ~10 20 run summon marker ~ ~1 ~-.5 {Tags:["m"],data:{n:1}}
execute positioned ^ ^1 ^2 if block ~ ~-1 0 stone run setblock 1 2 3 dirt
execute as Steve run teleport @s 1 2 3 40 ~
execute as Steve run teleport 1 2 3
teleport Steve ~1 ~ ~ facing 0 0 0
teleport @e[tag=a] Steve
forceload add 1 -2
function t:m {a:1}
function t:m with storage t:s b
execute if function t:f run return run function t:f
give Steve stone 3
""".strip().splitlines()

_WORDS = r"""
(1) run with as @s " ' } ] { [ , . .. ~ ^ ~1 * ! # \ \\ \" \u00e9 é ² %s 0 1 2 3 -1 -0 01 +1 1_0 12 1b 1L 1f x
1.5 .5 -.5 1. 1e3 1..2 3..1 ..-1 true 2147483647 2147483648 999999999 0x1F a.b a[0] {} {a:1} [] [1] I;1 1,2 a:1
"q" 1,b:2 t:f t: :f A #t:f a=1 1} 1] 0-0-0-0-1 Steve
"""
_SPACED = "", " ", " 1", "1 ", "a b", "1 2", "1 2 3", "say a", " {}", "\t", "\n"
ODD_VALUES = [*_WORDS.split(), *_SPACED, "\ud83d", "\ude00", "\ud83d\ude00"]


def with_random_holes(text, chance):
    """A macro line, and the values with which it is the text."""
    pieces = re.findall(chance.choice([r"[\w.-]+|.", r"\w+|.", r"[^ ,\]}]+|."]), text.replace("$", "S"))
    places = range(len(pieces))
    weights = [(place + 1) * (5 if len(piece) > 1 or piece.isalnum() else 1) for place, piece in enumerate(pieces)]
    values = {}
    for place in set(chance.choices(places, weights, k=chance.randint(1, 3))):
        piece = pieces[place]
        start, end = sorted(chance.choices(range(len(piece) + 1), k=2)) if chance.random() < 0.3 else (0, len(piece))
        values[f"v{place}"], pieces[place] = piece[start:end], f"{piece[:start]}$(v{place}){piece[end:]}"
    return "$" + "".join(pieces), values
