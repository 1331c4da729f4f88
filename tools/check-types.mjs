// `tsc --checkJs`, but silent about the files that tsconfig.json excludes. tsc reports those too, once imported.

import ts from "typescript"

const folder = ts.sys.getCurrentDirectory()
const {config} = ts.readConfigFile("tsconfig.json", ts.sys.readFile)
const {fileNames, options, errors} = ts.parseJsonConfigFileContent(config, ts.sys, folder)
const program = ts.createProgram(fileNames, options)
const found = fileNames.flatMap((name) => ts.getPreEmitDiagnostics(program, program.getSourceFile(name)))
const faults = ts.sortAndDeduplicateDiagnostics([...errors, ...found])

ts.sys.write(ts.formatDiagnostics(faults, ts.createCompilerHost(options)))
ts.sys.exit(faults.length > 0 ? 1 : 0)
