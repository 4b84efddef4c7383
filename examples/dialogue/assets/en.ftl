keeper = The bridge keeper
greeting = Welcome, <color=cyan>{ $name }</color>! The bridge is <shake><color=red>haunted</color></shake> tonight, so tread <wave><color=gold>softly</color></wave>.
toll = The toll is { $coins ->
        [one] one coin
       *[other] { $coins } coins
    } <sprite=coin>. Press <color=green>{ $confirm }</color> to pay.
farewell = <mark=fall>Safe travels!</mark>
