using { /Fortnite.com/Devices }
using { /Verse.org/Simulation }

scoreboard := class(creative_device):
    @editable Board:billboard_device = billboard_device{}
    @editable RowsShown:int = 5

    OnBegin<override>()<suspends>:void =
        Board.ShowText()
