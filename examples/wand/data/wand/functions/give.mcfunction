give @s stick{display:{Name:'"Wand"'},wand:1b}
