//! A loopback proxy that can be cut, so that one consumer reaches no broker.

use anyhow::Result;
use std::io::{Read, Write};
use std::net::{Ipv4Addr, Shutdown, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::thread;

#[derive(Default)]
pub(super) struct Link {
    cut: AtomicBool,
    sockets: Mutex<Vec<TcpStream>>,
}

impl Link {
    /// Forwards a new port to `target`, and returns it.
    pub fn forward(self: &Arc<Self>, target: u16) -> Result<u16> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        let (port, link) = (listener.local_addr()?.port(), self.clone());
        thread::spawn(move || {
            for client in listener.incoming().flatten() {
                // A broker that is down refuses, and so the client's socket closes too.
                let _ = link.connect(client, target);
            }
        });
        Ok(port)
    }

    fn connect(self: &Arc<Self>, client: TcpStream, target: u16) -> std::io::Result<()> {
        let broker = TcpStream::connect((Ipv4Addr::LOCALHOST, target))?;
        for (from, to) in [(&client, &broker), (&broker, &client)] {
            from.set_nodelay(true)?;
            self.sockets.lock().expect("no holder panics").push(from.try_clone()?);
            let (link, from, to) = (self.clone(), from.try_clone()?, to.try_clone()?);
            thread::spawn(move || link.pump(from, to));
        }
        Ok(())
    }

    /// A cut link swallows bytes and hang-ups alike, as a real partition does.
    fn pump(&self, mut from: TcpStream, mut to: TcpStream) {
        let mut buffer = [0; 16 * 1024];
        while let Ok(length @ 1..) = from.read(&mut buffer) {
            if !self.cut.load(SeqCst) && to.write_all(&buffer[..length]).is_err() {
                break;
            }
        }
        if !self.cut.load(SeqCst) {
            let _ = to.shutdown(Shutdown::Both);
        }
    }

    pub fn cut(&self) {
        self.cut.store(true, SeqCst);
    }

    /// The old connections have lost bytes, so they are reset.
    pub fn heal(&self) {
        if self.cut.load(SeqCst) {
            for socket in self.sockets.lock().expect("no holder panics").drain(..) {
                let _ = socket.shutdown(Shutdown::Both);
            }
            self.cut.store(false, SeqCst);
        }
    }
}
