"""A stand-in for Discord on a bad day."""

import asyncio
import json

from aiohttp import web

from tests.harness.wire.standin import Standin


class TroubledStandin(Standin):
    """Each REST request takes the next entry of `troubles`: an HTTP status to fail with, or seconds to stall."""

    def __init__(self, latency=0.0):
        super().__init__(latency)
        self.troubles = []

    async def drop_gateway(self):
        self.connected.clear()
        await self._sockets[0].close(code=4000)

    async def _rest(self, request):
        trouble = self.troubles.pop(0) if self.troubles else 0.0
        if isinstance(trouble, float):
            await asyncio.sleep(trouble)
            return await super()._rest(request)
        await request.read()
        body = json.dumps({"message": "Trouble", "code": 0, "retry_after": 0.1, "global": False}).encode()
        return web.Response(status=trouble, body=body, content_type="application/json", headers={"Via": "1.1 test"})
