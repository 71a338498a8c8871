"""Which games are a browser's, which a member's, and which the host's."""

from firecon.web.errors import Denied
from firecon.web.games import Games, digest
from firecon.web.member_limits import HOST, STARTED_BY, is_member
from firecon.web.models import GameInfo, Progress


def seated_games(games: Games, device: str) -> list[tuple[str, GameInfo, Progress]]:
    """Those in which a browser holds a seat, the newest first."""
    found = [
        (id, info, progress)
        for id, info, progress in games.listed(naming=device)
        if any(device in seat.devices for seat in progress.seats)
    ]
    return sorted(found, key=lambda game: -game[1].created)


def seat_taken_with(games: Games, token: str, device: str) -> tuple[str, int] | None:
    """The game and seat of a spent invitation, for a browser that holds that seat."""
    for id, _, progress in seated_games(games, device):
        for number, seat in enumerate(progress.seats):
            if device in seat.devices and digest(token) in seat.invitations:
                return id, number
    return None


def games_of(games: Games, member: str, device: str = "") -> list[tuple[str, GameInfo, Progress]]:
    """Those that they started or play in, the latest first. The host's include the guests'."""
    player = member or device

    def listed(info: GameInfo, progress: Progress) -> bool:
        owner = info.creator if is_member(info.creator) else HOST
        return owner == member or any(player in seat.devices for seat in progress.seats)

    return [game for game in games.listed(naming=member) if listed(*game[1:])]


def delete_game(games: Games, id: str, member: str) -> None:
    """The host may delete any."""
    query = f"SELECT 1 FROM games WHERE {STARTED_BY} AND id = ?2"
    if member != HOST and not games.store.rows(query, member, id):
        raise Denied(403, "Only the host, or the member who started a game, can delete it.")
    games.delete(id)


def require_hosts_game(info: GameInfo) -> None:
    if is_member(info.creator):
        raise Denied(403, "This is a member's game, so its seats are not yours to take.")
