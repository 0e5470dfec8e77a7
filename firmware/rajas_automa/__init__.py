"""The Automa for solo Rajas of the Ganges. Only `rajas_automa.rules` is a public interface."""

VERSION = "1.3.0"
