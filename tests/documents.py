"""Small JSON, HAR and trace documents."""

import json
from itertools import count

from twinrun.store.blobs import Blob


def blob(value):
    return Blob.of(value if isinstance(value, bytes) else json.dumps(value).encode(), "application/json")


def call(line, body=None, status=200, sent=None, **content):
    method, path = line.split()
    request = {"method": method, "url": f"http://HOST{path}"} | (
        {"postData": {"text": json.dumps(sent)}} if sent else {}
    )
    written = {"mimeType": "application/json", "size": 9, "text": json.dumps(body)} | content
    return {"request": request, "response": {"status": status, "content": written}}


def har(entries, host="old.test"):
    text = json.dumps({"log": {"version": "1.2", "creator": {"name": "test"}, "entries": entries}})
    return Blob.of(text.replace("HOST", host).encode(), "application/json")


def span(name, *children, error=False, service="shop", at=None, **tags):
    return (
        name,
        children,
        error,
        service,
        at,
        {key.replace("_", ".").replace(".code", "_code"): value for key, value in tags.items()},
    )


def zipkin(*roots):
    spans, ids = [], count(1)

    def add(node, parent):
        name, children, error, service, at, tags = node
        id, (start, end) = f"{next(ids):x}", at or (1, 100)
        spans.append({"traceId": "a", "id": id, "parentId": parent, "name": name, "timestamp": start})
        spans[-1] |= {"duration": end - start, "localEndpoint": {"serviceName": service}}
        spans[-1]["tags"] = tags | ({"error": ""} if error else {})
        for child in children:
            add(child, id)

    for root in roots:
        add(root, None)
    return spans
