"""Printed answer sheets: where their boxes lie, what their codes say, and the PDF."""
