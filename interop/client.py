"""python client.py auto|legacy URL

Takes the official Python client through what client.ts does, and through each other kind of request.
"""

import asyncio
import sys

import httpx2
from mcp import Client
from mcp.client.oauth import BrowserAuth


async def ask(line: str) -> str:
    print(line, flush=True)
    return (await asyncio.to_thread(sys.stdin.readline)).strip()


async def consent(start: str) -> None:
    """Stands in for the browser, between the client's own two addresses."""
    async with httpx2.AsyncClient(trust_env=False) as browser:
        await browser.get(await ask((await browser.get(start)).headers["location"]))


async def main(mode: str, address: str) -> None:
    async with asyncio.TaskGroup() as tabs:

        async def open_url(start: str) -> None:
            tabs.create_task(consent(start))

        async with Client(address, mode=mode, auth=BrowserAuth(f"Python {mode}", open_url=open_url)) as client:
            await client.list_tools()  # the client then holds results to their output schemas
            note = (await client.call_tool("notes_create", {"title": "before", "body": "Größe"})).structured_content["note"]
            assert "Größe" in (await client.read_resource(f"aquamarine://notes/{note['id']}")).contents[0].text
            assert (await client.list_resources()).resources
            assert (await client.list_resource_templates()).resource_templates
            assert (await client.get_prompt((await client.list_prompts()).prompts[0].name)).messages
            assert (await client.call_tool("notes_get", {"id": "none"})).is_error

            await ask(client.protocol_version)
            assert not (await client.call_tool("notes_create", {"title": "after"})).is_error


asyncio.run(main(*sys.argv[1:]))
