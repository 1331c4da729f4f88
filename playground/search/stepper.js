import {stepper} from "../ui/stepper.js"
import {searchPicture} from "./picture.js"

export const render = stepper({search: searchPicture})
