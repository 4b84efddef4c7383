<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-jamjack-game">
    <comment>Jamjack game</comment>
    <sub-class-of type="application/zip"/>
    <icon name="jamjack"/>
    <glob pattern="*.jam"/>
  </mime-type>
</mime-info>
