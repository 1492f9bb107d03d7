"""The campaign in Jupyter: the dashboard in a frame, the server's addresses, and the ipyleaflet map."""
