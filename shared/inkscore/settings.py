"""Settings, from `INKSCORE_*` environment variables."""

from pathlib import Path

from pydantic_settings import BaseSettings, SettingsConfigDict


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="INKSCORE_", env_ignore_empty=True)

    models: Path | None = None
    """A folder of `<org>/<name>/` model folders, looked at before the hub."""
