"""The installable app: its manifest, its service worker, and the pages that work offline."""
