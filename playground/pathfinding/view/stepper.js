import {stepper} from "../../ui/stepper/stepper.js"
import {graphPicture} from "./graph.js"
import {searchPicture} from "./picture.js"

export const render = stepper({search: searchPicture, graph: graphPicture})
