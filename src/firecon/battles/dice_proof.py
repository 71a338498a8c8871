"""Dice that neither the server nor a player can choose.

The server shows the hash of a secret key. Each seat then adds a random value, and the dice come
from all three. At the end the key is shown, and anyone can check both the hash and the rolls.
"""

import hashlib
import hmac
import json

from firecon.core.dice import KeyedDice
from firecon.files.records import Proof


def commitment_to(key: str) -> str:
    """The SHA-256 of the key as it is written."""
    return hashlib.sha256(key.encode()).hexdigest()


def proof_of(key: str, values: list[str]) -> Proof:
    return Proof(commitment=commitment_to(key), key=key, values=values)


def proven_dice(proof: Proof) -> KeyedDice:
    return KeyedDice(hmac.digest(proof.key.encode(), json.dumps(proof.values).encode(), "sha256"))
