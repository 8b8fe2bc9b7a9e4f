"""An episode as readers get it, from the service and from `recognize` alike."""

from datetime import tzinfo

from hearthlog.core.episodes import Episode, EpisodeJson, to_json
from hearthlog.core.templates import explain


def publish(episode: Episode, home_id: str, zone: tzinfo) -> EpisodeJson:
    return to_json(episode, explain(episode, zone), home_id, zone)
