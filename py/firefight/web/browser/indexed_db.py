"""Records in IndexedDB. A write is one transaction, which first checks each fight's head."""

import asyncio
from collections.abc import Callable, Mapping
from typing import Any

from js import JSON, IDBKeyRange, window
from pyodide.ffi import JsException, create_proxy

from ...fight.store import Conflict, StoreFailed
from ...fight.table import Writes

_RECORDS = "records"
_AT_ONCE = 500  # More records than this would hold up the page.


def _failure(error: Any) -> StoreFailed:
    name = getattr(error, "name", "")
    if "QuotaExceeded" in f"{name} {error}":
        return StoreFailed("This device's storage is full.")
    return StoreFailed(f"The browser refused its storage ({name or 'no reason given'}).")


class _Listeners:
    """Callbacks, since a transaction closes if anything is awaited between its requests."""

    def __init__(self) -> None:
        self.outcome: asyncio.Future[Any] = asyncio.get_event_loop().create_future()
        self._held: list[tuple[Any, str, Any]] = []

    def on(self, target: Any, event: str, run: Callable[[], object]) -> None:
        self._held.append((target, event, create_proxy(lambda _: run())))
        target.addEventListener(event, self._held[-1][2])

    def settle(self, value: Any = None, error: Exception | None = None) -> None:
        if not self.outcome.done():
            self.outcome.set_exception(error) if error else self.outcome.set_result(value)

    def until_done(self, transaction: Any) -> None:
        self.on(transaction, "complete", self.settle)
        self.on(transaction, "abort", lambda: self.settle(error=_failure(transaction.error)))

    async def wait(self) -> Any:
        try:
            return await self.outcome
        finally:
            for target, event, proxy in self._held:
                target.removeEventListener(event, proxy)
                proxy.destroy()


class IndexedDB:
    def __init__(self, name: str) -> None:
        self._name = name
        self._database: Any = None

    async def _transaction(self, mode: str) -> Any:
        try:
            if not self._database:
                request, listeners = window.indexedDB.open(self._name, 1), _Listeners()
                listeners.on(
                    request, "upgradeneeded", lambda: request.result.createObjectStore(_RECORDS)
                )
                listeners.on(request, "success", lambda: listeners.settle(request.result))
                listeners.on(
                    request, "error", lambda: listeners.settle(error=_failure(request.error))
                )
                self._database = await listeners.wait()
            return self._database.transaction(_RECORDS, mode)
        except (JsException, AttributeError) as error:
            # Safari drops idle connections, so the next try opens a new one.
            self._database = None
            raise _failure(error) from error

    async def read(self, low: str, high: str) -> dict[str, str]:
        transaction, listeners = await self._transaction("readonly"), _Listeners()
        records, span = transaction.objectStore(_RECORDS), IDBKeyRange.bound(low, high)
        keys, texts = records.getAllKeys(span), records.getAll(span)
        listeners.until_done(transaction)
        await listeners.wait()
        # A record that is not text is damaged, which whoever decodes it will say.
        return {
            key: text if isinstance(text, str) else str(JSON.stringify(text))
            for key, text in zip(keys.result, texts.result, strict=True)
        }

    async def write(self, writes: Writes, expected: Mapping[str, str | None]) -> None:
        transaction, listeners = await self._transaction("readwrite"), _Listeners()
        records = transaction.objectStore(_RECORDS)
        heads = {key: records.get(key) for key in expected}

        waiting = list(writes.items())

        def check_and_write() -> None:
            try:
                for key, request in heads.items():
                    if request.result != expected[key]:
                        raise Conflict(key)
                requests = [
                    records.delete(key) if text is None else records.put(text, key)
                    for key, text in waiting[:_AT_ONCE]
                ]
                del waiting[:_AT_ONCE]
                if waiting:
                    listeners.on(requests[-1], "success", check_and_write)
                else:
                    # Commit now, not when the page is next idle: it may be about to close.
                    transaction.commit()
            except (Conflict, JsException) as error:
                listeners.settle(error=error if isinstance(error, Conflict) else _failure(error))
                transaction.abort()

        listeners.until_done(transaction)
        if heads:
            listeners.on([*heads.values()][-1], "success", check_and_write)
        else:
            check_and_write()
        await listeners.wait()
