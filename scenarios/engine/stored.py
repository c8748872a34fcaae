from pydantic import BaseModel, ConfigDict


class Stored(BaseModel):
    """Part of a save. It holds no sets, whose order differs from one process to the next."""

    # An unknown field means a missing upgrade; dropping it would lose data.
    model_config = ConfigDict(extra="forbid")


class Frozen(Stored):
    """A stored value that a view may hold as well."""

    model_config = ConfigDict(frozen=True)
