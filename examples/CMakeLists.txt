foreach(agent payer payee)
  add_executable(${agent} pay/${agent}.cpp)
  target_link_libraries(${agent} PRIVATE reparley::agents)
endforeach()
