keeper = حارس الجسر
greeting = أهلًا يا <color=cyan>{ $name }</color>! الجسر <shake><color=red>مسكون</color></shake> الليلة، فامشِ <wave><color=gold>بهدوء</color></wave>.
toll = رسم العبور { $coins ->
        [one] قطعة واحدة
        [two] قطعتان
        [few] { $coins } قطع
       *[other] { $coins } قطعة
    } <sprite=coin>. اضغط <color=green>{ $confirm }</color> للدفع.
farewell = <mark=fall>رحلة سعيدة!</mark>
