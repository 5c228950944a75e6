effect give @a[nbt={SelectedItem:{tag:{wand:1b}}}] glowing 1
