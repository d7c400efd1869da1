import { render } from "preact";
import { App } from "./shell/app.tsx";
import { start } from "./state/session.ts";
import { applyTheme } from "./state/theme.ts";

applyTheme();
void start();
render(<App />, document.getElementById("app") ?? document.body);
