import "./forms";
import "./refresh";
import "./checkboxes";
import "./keys";
import "./palette";
import "./steps";
import "./timer";
import "./widgets";
