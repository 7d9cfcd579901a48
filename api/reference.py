"""The API's reference page, drawn from its OpenAPI description. It needs no script, and nothing from elsewhere."""

from typing import Any

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from api.templating import render

router = APIRouter(include_in_schema=False)


@router.get("/api/v1/docs")
def reference(request: Request) -> HTMLResponse:
    description = request.app.openapi()
    groups: dict[str, list[tuple[str, str, dict[str, Any]]]] = {}
    for path, methods in description["paths"].items():
        for method, operation in methods.items():
            groups.setdefault(operation.get("tags", ["Other"])[0], []).append((method.upper(), path, operation))
    return render("reference.html", groups=groups, schemas=description["components"]["schemas"])
