using { /Fortnite.com/Devices }
using { /Verse.org/Simulation }

scoring_device := class(creative_device):
    @editable Score:score_manager_device = score_manager_device{}

<# Scores for whoever stands in the zone. #>
capture_zone := class(scoring_device):
    @editable Zone:mutator_zone_device = mutator_zone_device{}
    @editable SecondsToCapture:float = 5.0

    OnBegin<override>()<suspends>:void =
        Zone.Enable()
