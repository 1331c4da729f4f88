// Reading what contents.py has packed. Python's own zipfile takes over a second for it.

const FILE_HEADER = 0x04034b50, HEADER_BYTES = 30, SIZE_AT = 22, NAME_BYTES_AT = 26

/** @param {Blob} gzipped */
export function expanded(gzipped) {
  return new Response(gzipped.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer()
}

/**
 * @param {ArrayBuffer} zip with no compression and no extra fields
 * @param {any} fileSystem Pyodide's
 */
export function unpack(zip, fileSystem) {
  const fields = new DataView(zip), decoder = new TextDecoder()
  let folder = ""
  for (let at = 0; fields.getUint32(at, true) === FILE_HEADER;) {
    const name = new Uint8Array(zip, at + HEADER_BYTES, fields.getUint16(at + NAME_BYTES_AT, true))
    const content = new Uint8Array(zip, name.byteOffset + name.length, fields.getUint32(at + SIZE_AT, true))
    const path = `/${decoder.decode(name)}`, parent = path.slice(0, path.lastIndexOf("/"))
    if (parent !== folder) fileSystem.mkdirTree(folder = parent)
    fileSystem.writeFile(path, content, {canOwn: true})
    at = content.byteOffset + content.length
  }
}
