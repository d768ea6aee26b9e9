// Usage: node run.mjs LIBRARY, where LIBRARY was built from table.cpp.
import { arange, broadcastTo } from "@unitensor/core-tensor";
import { toDLPack } from "@unitensor/interop/dlpack";
import koffi from "koffi";

const addTable = koffi.load(process.argv[2]).func("const char *add_table(void *)");

const t = arange(8).reshape([2, 4]);
addTable(toDLPack(t.slice("::-1", "1::2")));
console.log(JSON.stringify(t.toArray()));

console.log(addTable(toDLPack(t.astype("float32"))));
console.log(addTable(toDLPack(broadcastTo(arange(2), [2, 2]))));
