"""The code that calls the browser, and so runs only under Pyodide."""
