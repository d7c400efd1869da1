import { expect, test } from "vitest";
import { inMemory } from "../support/workspace.ts";

test("a changed component or _Imports file reaches the pages that use it", async () => {
  const workspace = await inMemory({
    "Web.csproj": "<Project></Project>",
    "Shop/_Imports.razor": "@using System",
    "Shop/Cart.razor": '@page "/cart"\n<Total />',
    "Shop/Total.razor": "<b>0</b>",
    "About.razor": '@page "/about"',
  });
  for (const path of ["Shop/_Imports.razor", "Shop/Cart.razor", "Shop/Total.razor"]) {
    const { endpoints } = await workspace.impact({ paths: [path] });
    expect(endpoints.map(({ key }) => key)).toEqual(["endpoint:GET /cart"]);
  }
});
