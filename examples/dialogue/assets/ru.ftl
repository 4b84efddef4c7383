keeper = Хранитель моста
greeting = Добро пожаловать, <color=cyan>{ $name }</color>! Сегодня на мосту <shake><color=red>призраки</color></shake>, так что ступай <wave><color=gold>тихонько</color></wave>.
toll = Проход стоит { $coins } { $coins ->
        [one] монету
        [few] монеты
       *[many] монет
    } <sprite=coin>. Нажми <color=green>{ $confirm }</color>, чтобы заплатить.
farewell = <mark=fall>Счастливого пути!</mark>
