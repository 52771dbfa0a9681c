"""What the warm-up and the pages tell each other, so that no page need import the warm-up."""

from threading import Event

imported, compiled, prepared, visited = Event(), Event(), Event(), Event()
