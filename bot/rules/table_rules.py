"""The choices that a table makes about the rules."""

from typing import Literal

from pydantic import BaseModel, ConfigDict

Switch = Literal["on", "off"]
GambitSetting = Literal["default", "strict", "off"]
InitiativeRule = Literal["passive", "rolled"]
EnemyStats = Literal["hidden", "open"]


class TableRules(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    gambits: GambitSetting = "default"
    initiative: InitiativeRule = "passive"
    system_effects: Switch = "on"
    enemy_stats: EnemyStats = "hidden"
