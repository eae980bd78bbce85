"""Learns the client's capabilities, and its settings in whichever of the three ways it gives them."""

import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from lsprotocol import types as lsp
from pygls.uris import to_fs_path

from lenient_server.lsp import client, settings
from lenient_server.lsp.server import Server


def register(server: Server) -> None:
    # The initialization options stay in force wherever later settings are silent.
    initial: dict[str, Any] = {}
    pushes, is_running = 0, False

    def apply(section: Mapping[str, Any]) -> None:
        new, complaints = settings.read({**initial, **section})
        for complaint in complaints:
            server.tell_once(complaint)
        class_path = os.pathsep.join(resolve(one) for one in new.class_path.split(os.pathsep) if one)
        models, jars = new.models and resolve(new.models), tuple(map(resolve, new.jars))
        adopt(replace(new, models=models, jars=jars, class_path=class_path))

    def adopt(new: settings.Settings) -> None:
        uris = [*server.workspace.folders] or [*filter(None, [server.workspace.root_uri])]
        new = replace(new, folders=tuple(filter(None, map(to_fs_path, uris))))
        if new != server.settings:
            server.settings = new
            for uri, snapshot in server.snapshots.items():
                server.snapshots[uri] = replace(snapshot, settings=new)
            if is_running:
                for listener in server.on_settings:
                    listener()

    def resolve(path: str) -> str:
        home = path.startswith(("~/", "~\\"))
        return str(Path.home() / path[2:] if home else Path(server.workspace.root_path or "", path))

    async def pull() -> None:
        asked_after = pushes
        items = [lsp.ConfigurationItem(section=settings.SECTION)]
        answers = await server.workspace_configuration_async(lsp.ConfigurationParams(items))
        if pushes == asked_after:  # Or newer settings have overtaken this answer.
            apply(settings.section_of(answers[0] if answers else None))

    @server.feature(lsp.INITIALIZE)
    def initialize(params: lsp.InitializeParams) -> None:
        server.client = client.describe(params.capabilities)
        initial.update(settings.section_of(params.initialization_options))
        apply({})
        for listener in server.on_initialize:
            listener(params)

    @server.feature(lsp.INITIALIZED)
    def initialized(params: lsp.InitializedParams) -> None:
        nonlocal is_running
        is_running = True
        if server.client.registers_configuration:
            method = lsp.WORKSPACE_DID_CHANGE_CONFIGURATION
            registration = lsp.Registration(method, method, {"section": settings.SECTION})
            server.client_register_capability(lsp.RegistrationParams([registration]))
        if server.client.gives_configuration:
            server.spawn(pull())
        for listener in server.on_initialized:
            listener()

    @server.feature(lsp.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)
    def did_change_folders(params: lsp.DidChangeWorkspaceFoldersParams) -> None:
        adopt(server.settings)

    @server.feature(lsp.WORKSPACE_DID_CHANGE_CONFIGURATION)
    def did_change(params: lsp.DidChangeConfigurationParams) -> None:
        nonlocal pushes
        if section := settings.section_of(params.settings):
            pushes += 1
            apply(section)
        elif server.client.gives_configuration:
            server.spawn(pull())
        else:
            apply({})
