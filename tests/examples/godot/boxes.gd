# Twenty boxes fall into a pile, under Godot's own 2D physics. Copy lockstep_trace.gd beside it.
# Usage: godot3-server --fixed-fps 60 -s boxes.gd SEED TRACE
extends SceneTree

const LockstepTrace = preload("lockstep_trace.gd")
const BOX_COUNT := 20
const LAST_TICK := 600

var trace := LockstepTrace.new()
var boxes := []
var tick := 0


func _initialize() -> void:
	var arguments := OS.get_cmdline_args()
	seed(int(arguments[arguments.size() - 2]))
	add_body(StaticBody2D.new(), 900, 0)
	for level in range(1, BOX_COUNT + 1):
		boxes.append(add_body(RigidBody2D.new(), 10, level))
	trace.open(arguments[arguments.size() - 1], "boxes", 60)


func add_body(body: PhysicsBody2D, half_width: float, level: int) -> PhysicsBody2D:
	var collider := CollisionShape2D.new()
	collider.shape = RectangleShape2D.new()
	collider.shape.extents = Vector2(half_width, 10)
	body.add_child(collider)
	body.position = Vector2(randf() * 30, -25 * level)
	root.add_child(body)
	return body


func _iteration(_delta: float) -> bool:
	tick += 1
	trace.begin_tick(tick)
	trace.begin_list("boxes")
	for index in boxes.size():
		trace.begin_entity(index + 1)
		trace.put_float("x", boxes[index].position.x)
		trace.put_float("y", boxes[index].position.y)
		trace.put_float("angle", boxes[index].rotation)
		trace.end()
	trace.end()
	trace.end_tick()
	if tick == LAST_TICK:
		quit(0 if trace.close() else 1)
	return false
