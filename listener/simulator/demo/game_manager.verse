using { /Fortnite.com/Devices }
using { /Verse.org/Colors }
using { /Verse.org/Simulation }
using { /UnrealEngine.com/Temporary/SpatialMath }

difficulty := enum{Easy, Normal, Hard}

reward := struct<concrete>:
    @editable Points:int = 10
    @editable Multiplier:float = 1.0

wave := class<concrete>:
    @editable Seconds:float = 30.0
    @editable Supply:item_spawner_device = item_spawner_device{}

# Two teams fight over the tower. Holding it scores, and supplies drop in waves.
game_manager := class(creative_device):
    @editable RoundsToWin:type{_X:int where 1 <= _X, _X <= 10} = 3
    @editable {ToolTip := RoundTip}
    RoundSeconds:float = 180.0
    @editable FriendlyFire:logic = false
    @editable WelcomeText:string = "Take the tower!"
    @editable Difficulty:difficulty = difficulty.Normal
    @editable SuddenDeathSeconds:?float = false
    @editable CaptureReward:reward = reward{Points := 25}
    @editable DropPoint:vector3 = vector3{X := 0.0, Y := 0.0, Z := 1200.0}
    @editable BannerColor:color = color{R := 1.0, G := 0.8, B := 0.0}
    @editable PatrolPoints:[]vector3 = array{}
    @editable Waves:[]wave = array{}

    @editable
    StartButton:button_device = button_device{}
    @editable
    RoundTimer:timer_device = timer_device{}
    @editable
    TowerLoot:item_granter_device = item_granter_device{}
    @editable
    VictoryMessage:hud_message_device = hud_message_device{}
    @editable
    BonusTrigger:trigger_device = trigger_device{}
    @editable
    Spawners:[]player_spawner_device = array{}
    @editable
    Banner:creative_prop = creative_prop{}
    @editable
    Cover:[]creative_prop = array{}
    @editable
    Scoreboard:?scoreboard = false

    var Round:int = 0

    OnBegin<override>()<suspends>:void =
        Print(WelcomeText)
        StartButton.InteractedWithEvent.Subscribe(OnStart)
        for (Spawner : Spawners):
            Spawner.SpawnedEvent.Subscribe(OnSpawned)

    OnStart(Agent:agent):void =
        set Round += 1
        RoundTimer.Start()

    OnSpawned(Agent:agent):void =
        TowerLoot.GrantItem(Agent)

RoundTip<localizes>:message = "How long one round lasts."
